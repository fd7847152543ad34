// A new club is most likely where its director's browser is.
const field = document.querySelector("[name=time_zone]");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
field.value = [...field.options].some((option) => option.value === here) ? here : "UTC";
