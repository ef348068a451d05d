/* Brings a sanitizer's report to the test that caused it, whatever the process's environment. */
#ifndef TESTS_SANITIZERS_REPORTS_H
#define TESTS_SANITIZERS_REPORTS_H

/* Ends a report that was printed because the folder of reports was out of reach. */
#define REPORTS_LAST_LINE "This report is about a program of npupool's.\n"

/* The start of the path of this process's reports, or an empty text in a sandbox. */
extern char reports_prefix[];

#endif
