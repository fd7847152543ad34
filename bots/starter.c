// A Push bot in C. Build it as WebAssembly, and try it with `pushtable match THIS_FILE.wasm greedy`:
//
//   pip install ziglang
//   python -m ziglang cc BUILD_FLAGS THIS_FILE.c -o THIS_FILE.wasm
//
// It uses no C library, and so builds in a second or two. To use stdio.h, malloc and the rest, leave out
// -ffreestanding and -nostdlib; the first such build takes about half a minute.

#include <stdbool.h>
#include <stddef.h>

// ---- Input and output: a line of JSON in, a line of JSON out.

typedef struct { const char *start; size_t length; } Bytes;
#define WASI(name) __attribute__((import_module("wasi_snapshot_preview1"), import_name(#name)))
WASI(fd_read) int wasi_read(int stream, const Bytes *parts, size_t count, size_t *done);
WASI(fd_write) int wasi_write(int stream, const Bytes *parts, size_t count, size_t *done);
enum { INPUT, REPLIES, LOG };

static size_t length_of(const char *text) {
    size_t length = 0;
    while (text[length]) length++;
    return length;
}

// print(LOG, "text\n") writes to the bot's log.
static void print(int stream, const char *text) {
    size_t done;
    for (Bytes rest = {text, length_of(text)}; rest.length; rest.start += done, rest.length -= done)
        if (wasi_write(stream, &rest, 1, &done)) return;
}

// The next line, or NULL once the input has ended.
static const char *read_line(void) {
    static char line[1 << 20], chunk[1 << 16];
    static size_t at, filled;
    size_t length = 0;
    while (length < sizeof line - 1) {
        if (at == filled) {
            at = 0;
            if (wasi_read(INPUT, &(Bytes){chunk, sizeof chunk}, 1, &filled) || !filled) return NULL;
        }
        if ((line[length] = chunk[at++]) == '\n') break;
        length++;
    }
    line[length] = 0;
    return line;
}

static char reply[4096];
static size_t reply_length;

static void say_letter(char letter) { reply[reply_length++] = letter; }

static void say(const char *text) {
    while (*text) say_letter(*text++);
}

static void send_reply(void) {
    say("\n");
    reply[reply_length] = 0;
    print(REPLIES, reply);
    reply_length = 0;
}

// ---- Just enough JSON. A value is a pointer to where it begins in the line.

typedef const char *Json;

// The item after this one in its list or object, or NULL.
static Json next(Json at) {
    for (int depth = 0; *at; at++) {
        if (*at == '"')
            for (at++; *at != '"'; at++) at += *at == '\\';
        else if (*at == '[' || *at == '{') depth++;
        else if ((*at == ']' || *at == '}') && depth-- == 0) break;
        else if (*at == ',' && depth == 0) return at + 1;
    }
    return NULL;
}

static Json first(Json list) { return list[1] == ']' || list[1] == '}' ? NULL : list + 1; }

static bool is(Json string, const char *text) {
    for (string++; *text; text++, string++)
        if (*string != *text) return false;
    return *string == '"';
}

static Json get(Json object, const char *key) {
    for (Json item = first(object); item; item = next(item))
        if (is(item, key)) return item + length_of(key) + 3;
    return "null";
}

static int number(Json at) {
    int value = 0;
    while (*at >= '0' && *at <= '9') value = 10 * value + *at++ - '0';
    return value;
}

// ---- Cards and melds.

typedef struct { char rank, suit; } Card;  // the joker is {'J', 'K'}
typedef struct { Card cards[108]; int count; } Hand;
// A set has no suit. `low` is a place in RANKS. In a plan, a card with no rank is a gap for a wild.
typedef struct { char suit; int low, count, gaps; Card cards[108]; } Meld;

static const char RANKS[] = "A23456789TJQKA", SUITS[] = "CDHS";
enum { PLACES = 14 };
static bool distinct_suit_sets;  // a house rule

static bool is_wild(Card card) { return card.rank == '2' || card.suit == 'K'; }

static int place_of(char rank) {
    int place = 0;
    while (RANKS[place] != rank) place++;
    return place;
}

static int points(Card card) {
    return is_wild(card) ? 20 : card.rank == 'A' ? 15 : place_of(card.rank) >= 9 ? 10 : 5;
}

static Card read_card(Json string) { return (Card){string[1], string[2]}; }

static Meld read_meld(Json object) {
    Meld meld = {0};
    if (is(get(object, "kind"), "run")) meld.suit = get(object, "suit")[1];
    meld.low = place_of(get(object, meld.suit ? "low" : "rank")[1]);
    for (Json card = first(get(object, "cards")); card; card = next(card))
        meld.cards[meld.count++] = read_card(card);
    return meld;
}

static void say_card(Card card) { say((char[]){'"', card.rank, card.suit, '"', 0}); }

static void say_meld(const Meld *meld) {
    if (meld->suit) {
        say("{\"kind\":\"run\",\"suit\":\"");
        say_letter(meld->suit);
        say("\",\"low\":\"");
    } else {
        say("{\"kind\":\"set\",\"rank\":\"");
    }
    say_letter(RANKS[meld->low]);
    say("\",\"cards\":[");
    for (int i = 0; i < meld->count; i++) {
        say(i ? "," : "");
        say_card(meld->cards[i]);
    }
    say("]}");
}

static Card take_from(Hand *hand, int index) {
    Card card = hand->cards[index];
    hand->cards[index] = hand->cards[--hand->count];
    return card;
}

static int count_wilds(const Hand *hand) {
    int wilds = 0;
    for (int i = 0; i < hand->count; i++) wilds += is_wild(hand->cards[i]);
    return wilds;
}

// Whether a natural card may stand at `index` of the meld. In a run, -1 is below its low end.
static bool fits(Card card, const Meld *meld, int index) {
    if (is_wild(card)) return false;
    if (meld->suit) return card.suit == meld->suit && card.rank == RANKS[meld->low + index];
    for (int i = 0; distinct_suit_sets && i < index; i++)
        if (meld->cards[i].suit == card.suit && !is_wild(meld->cards[i])) return false;
    return card.rank == RANKS[meld->low];
}

// Moves the hand's natural cards into the meld's places, and counts the gaps.
static void fill(Meld *meld, Hand *hand) {
    meld->gaps = 0;
    for (int index = 0; index < meld->count; index++) {
        int i = 0;
        while (i < hand->count && !fits(hand->cards[i], meld, index)) i++;
        meld->gaps += i == hand->count;
        meld->cards[index] = i < hand->count ? take_from(hand, i) : (Card){0};
    }
}

static void fill_with_wilds(Meld *meld, Hand *hand) {
    for (int index = 0; index < meld->count; index++)
        for (int i = 0; i < hand->count && !meld->cards[index].rank; i++)
            if (is_wild(hand->cards[i])) meld->cards[index] = take_from(hand, i);
}

// The set or run of this size that the hand comes nearest to. Its cards leave the hand.
static Meld nearest_meld(Hand *hand, bool is_run, int size) {
    Meld best = {.count = size, .gaps = size + 1}, trial = best;
    for (int suit = 0; suit < (is_run ? 4 : 1); suit++) {
        for (int low = 0; low + (is_run ? size : 2) <= PLACES; low++) {
            Hand copy = *hand;
            trial.suit = is_run ? SUITS[suit] : 0;
            trial.low = low;
            fill(&trial, &copy);
            if (trial.gaps < best.gaps) best = trial;
        }
    }
    fill(&best, hand);
    return best;
}

// ---- How it plays. This is the part to improve.

typedef struct { Meld melds[3]; int count, missing; bool is_sound; } Plan;

// The contract's melds, as nearly as the hand makes them, and how many cards are missing.
static Plan plan_contract(Hand hand, Json contract) {
    Plan plan = {.missing = -count_wilds(&hand), .is_sound = true};
    for (Json part = first(contract); part; part = next(part)) {
        Meld meld = nearest_meld(&hand, is(get(part, "kind"), "run"), number(get(part, "size")));
        plan.melds[plan.count++] = meld;
        plan.missing += meld.gaps;
        plan.is_sound &= meld.gaps < meld.count;  // every meld needs a natural card
    }
    return plan;
}

// Where the card could be laid off: the meld's number, or -1. `end` is for a run.
static int find_layoff(Card card, Json melds, const char **end) {
    int onto = 0;
    for (Json item = first(melds); item; item = next(item), onto++) {
        Meld meld = read_meld(item);
        bool is_full = meld.suit ? meld.low + meld.count == PLACES : distinct_suit_sets && meld.count == 4;
        *end = meld.suit ? ",\"end\":\"high\"" : "";
        if (!is_full && (is_wild(card) || fits(card, &meld, meld.count))) return onto;
        *end = ",\"end\":\"low\"";
        if (meld.suit && meld.low > 0 && (is_wild(card) || fits(card, &meld, -1))) return onto;
    }
    return -1;
}

// Take the upcard if it helps. Otherwise push it on the next opponent.
static void draw(Json view, Hand hand, bool is_open) {
    Card upcard = read_card(get(view, "upcard"));
    const char *end;
    bool helps = is_wild(upcard);
    if (is_open) {
        helps |= find_layoff(upcard, get(view, "melds"), &end) >= 0;
    } else {
        int missing = plan_contract(hand, get(view, "contract")).missing;
        hand.cards[hand.count++] = upcard;
        helps |= plan_contract(hand, get(view, "contract")).missing < missing;
    }
    say(helps ? "{\"type\":\"take\"}" : "{\"type\":\"push\"}");
}

static bool try_to_open(Json view, Hand hand) {
    Plan plan = plan_contract(hand, get(view, "contract"));
    if (plan.missing > 0 || !plan.is_sound) return false;
    say("{\"type\":\"open\",\"melds\":[");
    for (int i = 0; i < plan.count; i++) {
        fill_with_wilds(&plan.melds[i], &hand);
        say(i ? "," : "");
        say_meld(&plan.melds[i]);
    }
    say("]}");
    return true;
}

static bool try_to_meld(Hand hand, bool is_run, int most_wilds) {
    Meld meld = nearest_meld(&hand, is_run, 3);
    if (meld.gaps > most_wilds || meld.gaps > count_wilds(&hand)) return false;
    fill_with_wilds(&meld, &hand);
    say("{\"type\":\"meld\",\"meld\":");
    say_meld(&meld);
    say("}");
    return true;
}

static bool try_to_lay_off(Json view, const Hand *hand, bool a_wild) {
    for (int i = 0; i < hand->count; i++) {
        const char *end;
        int onto = is_wild(hand->cards[i]) == a_wild ? find_layoff(hand->cards[i], get(view, "melds"), &end) : -1;
        if (onto < 0) continue;
        say("{\"type\":\"layoff\",\"card\":");
        say_card(hand->cards[i]);
        say(",\"onto\":");
        if (onto >= 10) say_letter('0' + onto / 10);
        say_letter('0' + onto % 10);
        say(end);
        say("}");
        return true;
    }
    return false;
}

// Natural cards first, and wilds last, where they take most cards with them.
static bool try_to_shed(Json view, const Hand *hand) {
    return try_to_meld(*hand, false, 0) || try_to_meld(*hand, true, 0) || try_to_lay_off(view, hand, false) ||
           try_to_meld(*hand, false, 1) || try_to_meld(*hand, true, 1) || try_to_lay_off(view, hand, true);
}

static int worth(Json view, Hand hand, int index, bool is_open) {
    Card card = take_from(&hand, index);
    if (is_wild(card)) return 1000000;
    int needed = is_open ? 0 : plan_contract(hand, get(view, "contract")).missing;
    int neighbours = 0;
    for (int i = 0; i < hand.count; i++) {
        int gap = place_of(hand.cards[i].rank) - place_of(card.rank);
        bool is_near = gap == 0 || (hand.cards[i].suit == card.suit && gap * gap <= 4);
        neighbours += is_near && !is_wild(hand.cards[i]);
    }
    return 1000 * needed + 20 * neighbours - points(card);
}

static void discard(Json view, const Hand *hand, bool is_open) {
    int worst = 0, least = 0;
    for (int i = 0; i < hand->count; i++) {
        int value = worth(view, *hand, i, is_open);
        if (i == 0 || value < least) {
            worst = i;
            least = value;
        }
    }
    say("{\"type\":\"discard\",\"card\":");
    say_card(hand->cards[worst]);
    say("}");
}

// One action. It is asked again until it discards or goes out.
static void act(Json view) {
    Hand hand = {0};
    for (Json card = first(get(view, "hand")); card; card = next(card)) hand.cards[hand.count++] = read_card(card);
    Json opened = first(get(view, "opened"));
    for (int seat = number(get(view, "seat")); seat > 0; seat--) opened = next(opened);
    bool is_open = *opened == 't';

    if (is(get(view, "phase"), "draw")) draw(view, hand, is_open);
    else if (!(is_open ? try_to_shed(view, &hand) : try_to_open(view, hand))) discard(view, &hand, is_open);
}

int main(void) {
    for (Json message; (message = read_line());) {
        if (is(get(message, "type"), "start")) {
            distinct_suit_sets = *get(get(message, "rules"), "distinct_suit_sets") == 't';
            say("{\"ready\":true}");
            send_reply();
        } else if (is(get(message, "type"), "act")) {
            say("{\"actions\":[");
            act(get(message, "view"));
            say("]}");
            send_reply();
        }
    }
    return 0;
}

#if !__STDC_HOSTED__
void _start(void) { main(); }  // a C library would do this
#endif
