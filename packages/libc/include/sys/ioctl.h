#ifndef _SYS_IOCTL_H
#define _SYS_IOCTL_H

#include <sys/ttydefaults.h>

#define TCGETS 0x5401
#define TCSETS 0x5402
#define TCSETSW 0x5403
#define TCSETSF 0x5404
#define TCSBRK 0x5409
#define TCXONC 0x540a
#define TCFLSH 0x540b
#define TIOCEXCL 0x540c
#define TIOCNXCL 0x540d
#define TIOCSCTTY 0x540e
#define TIOCGPGRP 0x540f
#define TIOCSPGRP 0x5410
#define TIOCOUTQ 0x5411
#define TIOCGWINSZ 0x5413
#define TIOCSWINSZ 0x5414
#define TIOCMGET 0x5415
#define TIOCMBIS 0x5416
#define TIOCMBIC 0x5417
#define TIOCMSET 0x5418
#define FIONREAD 0x541b
#define FIONBIO 0x5421
#define TIOCNOTTY 0x5422
#define TIOCGSID 0x5429
#define FIONCLEX 0x5450
#define FIOCLEX 0x5451
#define FIOASYNC 0x5452
#define TIOCGPTN 0x80045430
#define TIOCSPTLCK 0x40045431
#define TIOCSTI 0x5412
#define TIOCCONS 0x541d
#define TIOCPKT 0x5420
#define TIOCSETD 0x5423
#define TIOCGETD 0x5424
#define TIOCSBRK 0x5427
#define TIOCCBRK 0x5428
#define TIOCINQ 0x541b
#define TIOCLINUX 0x541c
#define SIOCATMARK 0x8905
#define SIOCGIFNAME 0x8910
#define SIOCGIFCONF 0x8912
#define SIOCGIFFLAGS 0x8913
#define SIOCSIFFLAGS 0x8914
#define SIOCGIFADDR 0x8915
#define SIOCSIFADDR 0x8916
#define SIOCGIFDSTADDR 0x8917
#define SIOCGIFBRDADDR 0x8919
#define SIOCGIFNETMASK 0x891b
#define SIOCGIFMTU 0x8921
#define SIOCGIFHWADDR 0x8927
#define SIOCGIFINDEX 0x8933
#define TIOCM_DTR 2
#define TIOCM_RTS 4
#define TIOCM_CTS 0x20
#define TIOCM_CAR 0x40
#define TIOCM_RNG 0x80
#define TIOCM_DSR 0x100
#define TIOCM_LE 1
#define TIOCM_CD 0x40
#define TIOCM_RI 0x80

/* A request is made of a direction, the size of its argument, a driver's letter and a number. */
#define _IOC(direction, letter, number, size) ((unsigned)(direction) << 30 | (size) << 16 | (letter) << 8 | (number))
#define _IO(letter, number) _IOC(0, letter, number, 0)
#define _IOW(letter, number, type) _IOC(1, letter, number, sizeof(type))
#define _IOR(letter, number, type) _IOC(2, letter, number, sizeof(type))
#define _IOWR(letter, number, type) _IOC(3, letter, number, sizeof(type))

struct winsize { unsigned short ws_row, ws_col, ws_xpixel, ws_ypixel; };

int ioctl(int, unsigned long, ...);

#endif
