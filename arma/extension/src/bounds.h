/* Every limit of the extension. The fuzzer sets small ones, to reach them often. */
#ifndef WINCH_BOUNDS_H
#define WINCH_BOUNDS_H

/* Bytes in a message, without its newline. */
#ifndef MESSAGE_MAX
#define MESSAGE_MAX (16u << 20)
#endif

/* What may wait behind the message that is being sent. */
#ifndef QUEUE_BYTES_MAX
#define QUEUE_BYTES_MAX (32u << 20)
#endif
#ifndef QUEUE_MESSAGES_MAX
#define QUEUE_MESSAGES_MAX 4096u
#endif

/* Bytes in an answer, without its newline. */
#ifndef ANSWER_MAX
#define ANSWER_MAX (4u << 20)
#endif

/* Bytes that one call may send, may receive, and may return as a piece. */
#ifndef STRIDE
#define STRIDE (64u << 10)
#endif

/* Arrays within arrays in an answer. */
#define DEPTH_MAX 32

/* Milliseconds from one attempt to connect to the next. */
#define RETRY_MS 1000u

/* Milliseconds from a sidecar's end to the next start. The pause doubles with
 * each one that ends before it has run for STEADY_MS. */
#define PAUSE_MIN_MS 2000u
#define PAUSE_MAX_MS 300000u
#define STEADY_MS 600000u

/* Bytes of winch.toml in which the port is looked for. The sidecar refuses a larger file. */
#define SETTINGS_MAX (1u << 20)

#endif
