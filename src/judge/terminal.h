/* Recovery of the controlling terminal from a solution that changed its state. */
#ifndef LIMN_TERMINAL_H
#define LIMN_TERMINAL_H

/* Open the controlling terminal. If there is none, the other functions do nothing. */
void terminal_open(void);

/* Save the terminal's settings, if this process is in the foreground. */
void terminal_save(void);

/* Restore and discard the saved settings, if this process is still in the foreground. Call this
 * after the solution's processes have been reaped. Async-signal-safe. */
void terminal_restore(void);

#endif
