/* Finds leaks in a program that is built with AddressSanitizer. LeakSanitizer would need ptrace, which no box allows.
   As there, a block is leaked if at exit no global, no live stack frame and no other kept block points into it.
   It is compiled as C and as C++, under the course's flags. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <dlfcn.h>
#include <link.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif

#define UNCHECKED __attribute__((no_sanitize_address, no_sanitize_undefined))
#define MAX_BLOCKS (1L << 21)

int __sanitizer_get_ownership(const volatile void *);
size_t __sanitizer_get_allocated_size(const volatile void *);
void __asan_describe_address(void *);
extern void *__libc_stack_end;

/* Every block that may still be allocated. Their addresses are inverted, so that this list points to none. */
static uintptr_t *blocks;
static long count, *waiting, waiting_count;
static char *is_kept, *exit_frame, is_off = 1, lock;

static void *reserve(size_t size) {
    return mmap(0, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
}

static int by_address(const void *a, const void *b) {
    uintptr_t first = ~*(const uintptr_t *)a, second = ~*(const uintptr_t *)b;
    return (first > second) - (first < second);
}

/* Leaves each block that is allocated now, once, in the order of their addresses. */
static void tidy(void) {
    long at, left = 0;
    qsort(blocks, count, sizeof *blocks, by_address);
    for (at = 0; at < count; at++) {
        int is_new = left == 0 || blocks[left - 1] != blocks[at];
        if (is_new && __sanitizer_get_ownership((void *)~blocks[at])) blocks[left++] = blocks[at];
    }
    count = left;
}

void __sanitizer_malloc_hook(const volatile void *block, size_t size) {
    (void)size;
    if (is_off) return;
    while (__sync_lock_test_and_set(&lock, 1)) {}
    if (count == MAX_BLOCKS) {
        is_off = 1;
        tidy();
        /* With so many blocks at once, the search is given up. */
        is_off = count > MAX_BLOCKS / 2;
    }
    if (!is_off) blocks[count++] = ~(uintptr_t)block;
    __sync_lock_release(&lock);
}

UNCHECKED static void keep_those_named_in(uintptr_t start, uintptr_t end) {
    for (start = (start + 7) & ~(uintptr_t)7; start + 8 <= end; start += 8) {
        uintptr_t word = *(uintptr_t *)start;
        long low = 0, high = count;
        while (low < high) {
            long middle = (low + high) / 2;
            if (~blocks[middle] <= word) low = middle + 1;
            else high = middle;
        }
        if (low-- == 0 || is_kept[low]) continue;
        if (word - ~blocks[low] <= __sanitizer_get_allocated_size((void *)~blocks[low])) {
            is_kept[low] = 1;
            waiting[waiting_count++] = low;
        }
    }
}

static int search_globals(struct dl_phdr_info *object, size_t size, void *unused) {
    int at;
    (void)size, (void)unused;
    for (at = 0; at < object->dlpi_phnum && !strstr(object->dlpi_name, "libasan"); at++) {
        const ElfW(Phdr) *part = &object->dlpi_phdr[at];
        uintptr_t start = part->p_type == PT_TLS ? (uintptr_t)object->dlpi_tls_data : object->dlpi_addr + part->p_vaddr;
        int holds_data = part->p_type == PT_TLS || (part->p_type == PT_LOAD && (part->p_flags & PF_W));
        if (holds_data && start) keep_those_named_in(start, start + part->p_memsz);
    }
    return 0;
}

__attribute__((constructor(101))) static void start_watching(void) {
    blocks = (uintptr_t *)reserve(MAX_BLOCKS * sizeof *blocks);
    is_off = 0;
}

__attribute__((destructor(101))) static void report_leaks(void) {
    long at;
    if (is_off) return;
    is_off = 1;
    tidy();
    waiting = (long *)reserve(MAX_BLOCKS * sizeof *waiting);
    is_kept = (char *)reserve(MAX_BLOCKS);
    dl_iterate_phdr(search_globals, 0);
    if (exit_frame) keep_those_named_in((uintptr_t)exit_frame, (uintptr_t)__libc_stack_end);
    while (waiting_count > 0) {
        uintptr_t block = ~blocks[waiting[--waiting_count]];
        keep_those_named_in(block, block + __sanitizer_get_allocated_size((void *)block));
    }
    for (at = 0; at < count; at++) {
        if (is_kept[at]) continue;
        fflush(0);
        fputs("ERROR: detected memory leaks\n", stderr);
        __asan_describe_address((void *)~blocks[at]);
        _exit(23);
    }
}

/* A program that calls `exit` still has its frames. One that returns from `main` does not come through here. */
#ifdef __cplusplus
void exit(int code) __THROW {
#else
void exit(int code) {
#endif
    exit_frame = (char *)__builtin_frame_address(0);
    ((void (*)(int))dlsym(RTLD_NEXT, "exit"))(code);
    _exit(code);
}

#ifdef __cplusplus
}
#endif
