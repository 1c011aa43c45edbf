/* The Hanxin xiangqi engine: UCI and UCCI over a handle. MIT OR Apache-2.0.
 *
 * Text is UTF-8 and ends with a zero. Engines share nothing, so a process may have any number of them.
 * Generated from src/lib.rs by `UPDATE_HEADER=1 cargo test -p hanxin-c`. */

#ifndef HANXIN_H
#define HANXIN_H

#include <stdbool.h>
#include <stdint.h>

/**
 * A running engine.
 */
typedef struct HanxinEngine HanxinEngine;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Starts an engine on a thread of its own. It returns NULL if there is no memory or no thread for it.
 *
 * The caller owns the handle, and gives it back to `hanxin_engine_free`. Any thread may call this.
 */
HanxinEngine *hanxin_engine_new(void);

/**
 * Sends a command, or several with a newline between them, and returns at once. A bad command is answered with a line
 * that starts `info string error:`. It returns false if an argument is NULL or the engine has quit.
 *
 * The text is copied, and stays the caller's. Any thread may call this, even while another waits in
 * `hanxin_engine_receive`.
 *
 * # Safety
 *
 * `engine` is NULL or has not been freed, and `command` is NULL or ends with a zero.
 */
bool hanxin_engine_send(const HanxinEngine *engine, const char *command);

/**
 * Returns the engine's next line, without its newline, or NULL if none comes in `timeout_ms`. A timeout of 0 does not
 * wait, and a negative one waits for ever. Once the engine has quit and its last line is read, NULL comes at once.
 *
 * The engine owns the line, which lasts until the next call of this function or of `hanxin_engine_free` on the same
 * handle. Any thread may call this, but only one at a time.
 *
 * # Safety
 *
 * `engine` is NULL or has not been freed.
 */
const char *hanxin_engine_receive(const HanxinEngine *engine, int32_t timeout_ms);

/**
 * Whether the engine still takes commands. That tells a timeout from the end after `quit`. Any thread may call this.
 *
 * # Safety
 *
 * `engine` is NULL or has not been freed.
 */
bool hanxin_engine_is_running(const HanxinEngine *engine);

/**
 * Stops any search, waits for the engine's threads, and frees all that it holds. NULL is ignored.
 *
 * Any thread may call this, once no other call on the handle is in progress. To wake a thread that waits in
 * `hanxin_engine_receive`, send `quit` first.
 *
 * # Safety
 *
 * `engine` is NULL or has not been freed, and is not used again.
 */
void hanxin_engine_free(HanxinEngine *engine);

/**
 * The library's version, such as `1.2.3`. The text lasts for ever, and is not to be freed. Any thread may call this.
 */
const char *hanxin_version(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* HANXIN_H */
