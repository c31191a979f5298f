/* `sysconf` for the names whose answer depends on the system. */
long __machine_setting(int name);
