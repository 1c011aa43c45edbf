/* Prints the engine's thinking and its move for a position, such as: best_move "startpos moves h2e2" */
#include <stdio.h>
#include <string.h>

#include "hanxin.h"

int main(int argc, char **argv) {
    char position[4096];
    if (snprintf(position, sizeof position, "position %s", argc > 1 ? argv[1] : "startpos") >= (int)sizeof position) {
        fputs("the position is too long\n", stderr);
        return 2;
    }
    HanxinEngine *engine = hanxin_engine_new();
    if (!engine) {
        fputs("there is no memory for an engine\n", stderr);
        return 1;
    }
    hanxin_engine_send(engine, "uci");
    hanxin_engine_send(engine, position);
    hanxin_engine_send(engine, "go nodes 10000");

    int status = 0;
    for (const char *line; (line = hanxin_engine_receive(engine, -1));) {
        if (strstr(line, "info string error") == line) status = 1;
        if (strstr(line, "info") == line) puts(line);
        if (strstr(line, "bestmove") == line) {
            puts(line);
            break;
        }
    }
    hanxin_engine_free(engine);
    return status;
}
