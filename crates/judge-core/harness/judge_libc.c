/* Linked with `-r`, this gathers the parts of the C library that nearly every program needs into one object. */

#include <stdio.h>

int __libc_start_main();

/* The start-up file has the real one. Without this, the library would add its own, and the two would clash. */
__attribute__((weak)) void _dl_relocate_static_pie(void) {}

#ifdef STREAMS
/* The same goes for this, which only C++ needs. */
__attribute__((weak)) void *__dso_handle;
#endif

/* Never called. */
__attribute__((used)) static void want(const char *text) {
    __libc_start_main();
    printf(text, scanf(text, text), puts(text));
}
