/* The `main` of a C or C++ program whose tests are calls. It comes before the student's code, so it includes nothing,
   and every name in it starts with judge_. As a system header it is spared the course's warnings. */
#pragma GCC system_header

extern void *judge_fopen(const char *, const char *) __asm__("fopen");
extern int judge_fprintf(void *, const char *, ...) __asm__("fprintf");
extern int judge_fclose(void *) __asm__("fclose");
extern int judge_atoi(const char *) __asm__("atoi");

typedef int judge_int;
static void judge_test(judge_int number);

/* It is opened only once there is a value, so a program that exits before that leaves none. */
static void *judge_report(void) {
    static void *file;
    if (!file) {
        file = judge_fopen("judge-report", "w");
        judge_fprintf(file, "gave\n");
    }
    return file;
}

static void judge_put(const char *text) { judge_fprintf(judge_report(), "%s", text); }

static void judge_put_text(const char *text, long length) {
    long at;
    judge_put("\"");
    for (at = 0; at < length; at++) {
        if (text[at] == '"' || text[at] == '\\') judge_fprintf(judge_report(), "\\%c", text[at]);
        else if (text[at] == '\n') judge_put("\\n");
        else if (text[at] >= 0 && text[at] < ' ') judge_fprintf(judge_report(), "\\x%02x", text[at]);
        else judge_fprintf(judge_report(), "%c", text[at]);
    }
    judge_put("\"");
}

static void judge_put_string(const char *text) {
    if (text) judge_put_text(text, (long)__builtin_strlen(text));
    else judge_put("NULL");
}

int main(int count, char **arguments) {
    judge_test(judge_atoi(arguments[count - 1]));
    return judge_fclose(judge_report());
}
