/* A terminal's usual control characters. */
#ifndef _SYS_TTYDEFAULTS_H
#define _SYS_TTYDEFAULTS_H

#define CTRL(letter) ((letter) & 037)
#define CEOF 4
#define CEOL 0
#define CERASE 0177
#define CINTR 3
#define CKILL 025
#define CMIN 1
#define CQUIT 034
#define CSUSP 032
#define CTIME 0
#define CDSUSP 031
#define CSTART 021
#define CSTOP 023
#define CLNEXT 026
#define CDISCARD 017
#define CWERASE 027
#define CREPRINT 022

#endif
