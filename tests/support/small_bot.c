// The twin of `small_bot`: it only takes and discards, apart from the one deed that the file "deed" names.
// That file holds "WHEN DEED ARGUMENT", so that one module, built and compiled once, serves every test.

#define main starter_main
#include "starter.c"
#undef main

typedef unsigned long long u64;
WASI(proc_exit) void wasi_exit(int status);
WASI(fd_close) int wasi_close(int fd);
WASI(clock_time_get) int wasi_clock(int clock, u64 precision, u64 *now);
WASI(poll_oneoff) int wasi_poll(const void *wanted, void *events, size_t count, size_t *done);
WASI(environ_sizes_get) int wasi_environ_sizes(size_t *count, size_t *bytes);
WASI(fd_fdstat_get) int wasi_fdstat(int fd, void *found);
WASI(fd_readdir) int wasi_list(int fd, char *names, size_t room, u64 from, size_t *used);
WASI(fd_filestat_set_size) int wasi_truncate(int fd, u64 size);
WASI(path_open) int wasi_open(int, int follow, const char *, size_t, int how, u64 rights, u64, int, int *fd);
WASI(path_unlink_file) int wasi_remove(int, const char *, size_t);
WASI(path_create_directory) int wasi_mkdir(int, const char *, size_t);
WASI(path_rename) int wasi_rename(int, const char *, size_t, int, const char *, size_t);
WASI(path_link) int wasi_link(int, int, const char *, size_t, int, const char *, size_t);
WASI(path_symlink) int wasi_symlink(const char *, size_t, int, const char *, size_t);
WASI(path_filestat_set_times) int wasi_touch(int, int, const char *, size_t, u64, u64, int);
WASI(sock_accept) int wasi_accept(int fd, int flags, int *accepted);
WASI(proc_raise) int wasi_raise(int signal);

enum { FOLDER = 3, CREATE = 1, DIRECTORY = 2, TRUNCATE = 8, READ = 2, WRITE = 64 };
#define PATH(text) text, length_of(text)

static char order[100000], block[10001];
static const char *when, *deed, *argument;
static int matches, asked, seat;
static volatile int zero;

static bool same(const char *one, const char *other) {
    while (*one && *one == *other) one++, other++;
    return *one == *other;
}

static void log_number(u64 value) {
    char digits[24] = {[22] = '\n'};
    int at = 22;
    do digits[--at] = '0' + value % 10;
    while (value /= 10);
    print(LOG, digits + at);
}

static int open_path(const char *path, int how, u64 rights) {
    int fd;
    return wasi_open(FOLDER, 1, PATH(path), how, rights, 0, 0, &fd) ? -1 : fd;
}

static u64 now(void) {
    u64 nanoseconds;
    wasi_clock(1, 1, &nanoseconds);
    return nanoseconds;
}

// Counts only the time for which it runs, as far as it can tell.
__attribute__((noinline)) static void spin(u64 milliseconds) {
    for (u64 spent = 0, last = now(); spent < milliseconds * 1000000;) {
        u64 step = now() - last;
        last += step;
        if (step < 200000) spent += step;
    }
}

static void sleep_for(u64 milliseconds) {
    u64 wanted[6] = {[2] = 1, [3] = milliseconds * 1000000}, event[4];
    wasi_poll(wanted, event, 1, &(size_t){0});
}

__attribute__((noinline)) static int recurse(int depth) { return zero ? 0 : recurse(depth + 1) ^ recurse(zero); }

static void report(const char *what, bool refused) {
    print(LOG, what);
    print(LOG, refused ? " refused\n" : " DONE\n");
}

static void try_files(const char *path) {
    report("read", open_path(path, 0, READ) < 0);
    report("append", open_path(path, 0, WRITE) < 0);
    report("truncate", open_path(path, TRUNCATE, READ) < 0);
    report("resize", wasi_truncate(open_path(path, 0, READ), 0));
    report("touch", wasi_touch(FOLDER, 1, PATH(path), 0, 0, 4));
    report("link", wasi_link(FOLDER, 0, PATH(path), FOLDER, PATH("linked")));
    report("symlink", wasi_symlink(PATH(path), FOLDER, PATH("linked")));
    report("rename", wasi_rename(FOLDER, PATH(path), FOLDER, PATH("moved")));
    report("remove", wasi_remove(FOLDER, PATH(path)));
    report("create", open_path("notes", CREATE, WRITE) < 0);
    report("mkdir", wasi_mkdir(FOLDER, PATH("folder")));
    report("list", open_path("..", DIRECTORY, READ) < 0);
}

static void look_around(void) {
    size_t count, bytes;
    wasi_environ_sizes(&count, &bytes);
    log_number(count);
    for (int fd = 0; fd < 64; fd++) {
        u64 found[3];
        if (!wasi_fdstat(fd, found)) log_number(fd);
        if (!wasi_accept(fd, 0, &(int){0})) print(LOG, "socket\n");
    }
    report("signal", wasi_raise(15));
    report("list", wasi_list(FOLDER, block, sizeof block, 0, &bytes));
}

// True if it has written the reply's actions itself.
__attribute__((noinline)) static bool do_deed(Json message) {
    int amount = number(argument);
    if (same(deed, "divide")) log_number(1000 / zero);
    if (same(deed, "exit")) wasi_exit(amount);
    if (same(deed, "stray")) zero = *(volatile int *)0x7ffffff0;
    if (same(deed, "recurse")) zero = recurse(0);
    if (same(deed, "spin")) spin(amount);
    if (same(deed, "sleep")) sleep_for(amount);
    if (same(deed, "print") || same(deed, "stall")) print(REPLIES, argument);
    if (same(deed, "stall")) sleep_for(20000);
    if (same(deed, "log") || same(deed, "abort")) print(LOG, argument);
    if (same(deed, "abort")) __builtin_trap();
    if (same(deed, "files")) try_files(argument);
    if (same(deed, "look")) look_around();
    if (same(deed, "reply")) say(argument);
    if (same(deed, "chatter"))
        for (int i = 0; i < 2000; i++) print(LOG, "chatter\n"), sleep_for(10);
    if (same(deed, "flood")) {
        print(amount, "first");
        for (int i = 0; i < 500; i++) print(amount, block);
        __builtin_trap();
    }
    if (same(deed, "grow"))
        for (int i = 0; i < amount; i++)
            if (__builtin_wasm_memory_grow(0, 16) == (size_t)-1) __builtin_trap();
    if (same(deed, "bank") && asked < 3) log_number(number(get(message, "time_left_ms")));
    if (same(deed, "bank") && asked == 1) spin(amount);
    return same(deed, "reply");
}

static void read_order(void) {
    int fd = open_path("deed", 0, READ);
    size_t length = 0, done;
    while (!wasi_read(fd, &(Bytes){order + length, sizeof order - length}, 1, &done) && done) length += done;
    wasi_close(fd);
    char *at = order;
    const char **words[] = {&when, &deed};
    for (int i = 0; i < 2; i++) {
        *words[i] = at;
        while (*at != ' ') at++;
        *at++ = 0;
    }
    argument = at;
}

void _start(void) {
    read_order();
    for (size_t i = 0; i < sizeof block - 1; i++) block[i] = 'x';
    if (same(when, "load")) do_deed(NULL);
    for (Json message; (message = read_line());) {
        if (is(get(message, "type"), "start")) {
            matches++;
            asked = 0;
            seat = number(get(message, "seat"));
            if (same(when, "start") || (same(when, "second-start") && matches == 2)) do_deed(message);
            say("{\"ready\":true}");
            send_reply();
            if (same(when, "ready")) do_deed(message);
        } else if (is(get(message, "type"), "act")) {
            asked++;
            Json view = get(message, "view");
            bool is_due = same(when, "act") || (same(when, "even-act") && seat % 2 == 0);
            say("{\"actions\":[");
            if (is_due && do_deed(message)) {
            } else if (is(get(view, "phase"), "draw")) {
                say("{\"type\":\"take\"}");
            } else {
                say("{\"type\":\"discard\",\"card\":");
                say_card(read_card(first(get(view, "hand"))));
                say("}");
            }
            say("]}");
            send_reply();
        } else if (same(when, "end")) {
            do_deed(message);
        }
    }
}
