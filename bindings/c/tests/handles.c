/* What the header promises, tried from C. */
#undef NDEBUG
#include <assert.h>
#include <pthread.h>
#include <string.h>

#include "hanxin.h"

/* Generous, for a busy machine: a test that passes never waits this long. */
enum { PATIENCE = 120000 };

static const char *await(HanxinEngine *engine, const char *start) {
    for (;;) {
        const char *line = hanxin_engine_receive(engine, PATIENCE);
        assert(line && !strchr(line, '\n'));
        if (strstr(line, start) == line) return line;
    }
}

static void null_is_refused(void) {
    assert(!hanxin_engine_send(NULL, "uci") && !hanxin_engine_receive(NULL, -1) && !hanxin_engine_is_running(NULL));
    hanxin_engine_free(NULL);
    assert(strchr(hanxin_version(), '.'));
}

static void bad_input_gets_an_error_and_the_engine_goes_on(void) {
    HanxinEngine *engine = hanxin_engine_new();
    assert(!hanxin_engine_send(engine, NULL));
    assert(!hanxin_engine_receive(engine, 0) && !hanxin_engine_receive(engine, 10));
    hanxin_engine_send(engine, "uci\n\xff\xfe\nposition startpos moves h2h8");
    await(engine, "info string error");
    assert(strstr(await(engine, "info string error"), "h2h8"));
    hanxin_engine_send(engine, "position fen 4k4/1R7/9/9/9/9/9/9/R8/3K5 w\ngo depth 3");
    assert(!strncmp(await(engine, "bestmove"), "bestmove a1", 11));
    hanxin_engine_free(engine);
}

static void engines_share_nothing(void) {
    HanxinEngine *one = hanxin_engine_new(), *other = hanxin_engine_new();
    hanxin_engine_send(one, "uci\nsetoption name Threads value 2\nposition startpos\ngo infinite");
    await(one, "info depth");
    hanxin_engine_send(other, "ucci\nposition fen R3k4/1R7/9/9/9/9/9/9/9/3K5 b\ngo depth 1");
    await(other, "nobestmove");
    hanxin_engine_send(one, "isready");
    await(one, "readyok");
    hanxin_engine_send(one, "stop");
    await(one, "bestmove");
    hanxin_engine_free(one);
    hanxin_engine_free(other);
}

static void *count_moves(void *engine) {
    static int moves;
    for (const char *line; (line = hanxin_engine_receive(engine, -1));) moves += strstr(line, "bestmove") == line;
    return &moves;
}

static void quit_wakes_a_reader(void) {
    HanxinEngine *engine = hanxin_engine_new();
    pthread_t reader;
    void *moves;
    assert(!pthread_create(&reader, NULL, count_moves, engine));
    assert(hanxin_engine_send(engine, "uci\ngo infinite") && hanxin_engine_is_running(engine));
    assert(hanxin_engine_send(engine, "quit"));
    assert(!pthread_join(reader, &moves) && *(int *)moves == 1);
    assert(!hanxin_engine_is_running(engine) && !hanxin_engine_send(engine, "uci"));
    hanxin_engine_free(engine);
}

static void free_ends_any_search(const char *commands) {
    HanxinEngine *engine = hanxin_engine_new();
    hanxin_engine_send(engine, commands);
    await(engine, "info depth");
    hanxin_engine_free(engine);
}

int main(void) {
    null_is_refused();
    bad_input_gets_an_error_and_the_engine_goes_on();
    engines_share_nothing();
    quit_wakes_a_reader();
    free_ends_any_search("uci\ngo infinite");
    free_ends_any_search("ucci\nsetoption usebook false\nsetoption batch true\nposition startpos\ngo depth 200");
    return 0;
}
