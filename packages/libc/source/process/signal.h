#ifndef SIGNAL_H
#define SIGNAL_H

#include <signal.h>

/* Where signals can come from outside, the system layer passes these on to the kernel. Elsewhere they do nothing. */
void __publish_signal_action(int number, const struct sigaction *action, struct sigaction *previous);
void __publish_signal_mask(int change, const sigset_t *set, sigset_t *previous);

#endif
