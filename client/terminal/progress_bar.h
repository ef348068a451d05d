/* Shows on standard error how many of a batch's jobs are done. */
#ifndef CLIENT_TERMINAL_PROGRESS_BAR_H
#define CLIENT_TERMINAL_PROGRESS_BAR_H

/* A terminal has its line redrawn. A file gets a line for each call. */
void progress_bar_draw(unsigned done, unsigned total, const char *remark);
void progress_bar_erase(void);

#endif
