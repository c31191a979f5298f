/*
 * The parts of Java's class library that the system layer uses. All are in Java 11. None is a static method of an
 * interface, since other Jasmin assemblers cannot call those.
 */
#ifndef JDK_H
#define JDK_H

#include <java.h>

/* The symbol is named after the member, so that no name of the program's can clash with it. */
#define JAVA(class_name, member) __asm__(class_name " " member) JAVA_IMPORT(class_name, member)

/* The compiled program's own runtime. Java reads and writes C's memory as part of one byte[]. */

java_object memory(void) JAVA("callframe", "static byte[] $memory");
int memory_index(const void *address) JAVA("callframe", "static int $indexOf(int)");
void *extend_memory(int size) JAVA("callframe", "static int $extendHeap(int)");
long long start_time(void) JAVA("callframe", "static long $started");

/* java.lang and java.util */

java_object Object_toString(java_object) JAVA("java.lang.Object", "String toString()");
java_object String_array(int length) JAVA("java.lang.String", "new[]");
int String_startsWith(java_object, const char *) JAVA("java.lang.String", "boolean startsWith(String)");
int String_endsWith(java_object, const char *) JAVA("java.lang.String", "boolean endsWith(String)");
int String_hashCode(java_object) JAVA("java.lang.String", "int hashCode()");
java_object Integer_valueOf(int) JAVA("java.lang.Integer", "static Integer valueOf(int)");
long long Number_longValue(java_object) JAVA("java.lang.Number", "long longValue()");
int Boolean_booleanValue(java_object) JAVA("java.lang.Boolean", "boolean booleanValue()");

_Noreturn void System_exit(int status) JAVA("java.lang.System", "static void exit(int)");
long long System_currentTimeMillis(void) JAVA("java.lang.System", "static long currentTimeMillis()");
long long System_nanoTime(void) JAVA("java.lang.System", "static long nanoTime()");
java_object System_getProperty(const char *) JAVA("java.lang.System", "static String getProperty(String)");
java_object System_console(void) JAVA("java.lang.System", "static java.io.Console console()");

void Thread_sleep(long long milliseconds) JAVA("java.lang.Thread", "try static void sleep(long)");
java_object Thread_currentThread(void) JAVA("java.lang.Thread", "static Thread currentThread()");
int Thread_interrupted(void) JAVA("java.lang.Thread", "static boolean interrupted()");
void Thread_interrupt(java_object) JAVA("java.lang.Thread", "void interrupt()");

#define RUNTIME_BEAN "java.lang.management.RuntimeMXBean"
java_object getRuntimeMXBean(void)
    JAVA("java.lang.management.ManagementFactory", "static " RUNTIME_BEAN " getRuntimeMXBean()");
long long RuntimeMXBean_getPid(java_object) JAVA(RUNTIME_BEAN, "interface long getPid()");

java_object HashSet_new(void) JAVA("java.util.HashSet", "new()");
void Set_add(java_object, java_object) JAVA("java.util.Set", "interface boolean add(Object)");
java_object Map_get(java_object, const char *key) JAVA("java.util.Map", "interface Object get(Object)");
java_object Iterable_iterator(java_object) JAVA("java.lang.Iterable", "interface java.util.Iterator iterator()");
int Iterator_hasNext(java_object) JAVA("java.util.Iterator", "try interface boolean hasNext()");
java_object Iterator_next(java_object) JAVA("java.util.Iterator", "interface Object next()");
java_object TimeUnit_NANOSECONDS(void) JAVA("java.util.concurrent.TimeUnit", "static TimeUnit NANOSECONDS");

java_object SecureRandom_new(void) JAVA("java.security.SecureRandom", "new()");
void SecureRandom_nextBytes(java_object, void *, int) JAVA("java.security.SecureRandom", "void nextBytes(byte[])");

/* Another thread */

#define HANDLE "java.lang.invoke.MethodHandle"
#define METHOD_TYPE "java.lang.invoke.MethodType"
#define TASK "java.util.concurrent.FutureTask"
java_object publicLookup(void) JAVA(HANDLE "s", "static " HANDLE "s$Lookup publicLookup()");
java_object Lookup_findVirtual(java_object, java_object owner, const char *name, java_object type)
    JAVA(HANDLE "s$Lookup", HANDLE " findVirtual(Class, String, " METHOD_TYPE ")");
java_object MethodType_from(const char *descriptor, java_object loader)
    JAVA(METHOD_TYPE, "static MethodType fromMethodDescriptorString(String, ClassLoader)");
java_object MethodHandle_bindTo(java_object, java_object) JAVA(HANDLE, "MethodHandle bindTo(Object)");
java_object asInterfaceInstance(java_object, java_object)
    JAVA(HANDLE "Proxies", "static Object asInterfaceInstance(Class, " HANDLE ")");
java_object FutureTask_new(java_object) JAVA(TASK, "new(java.util.concurrent.Callable)");
java_object Future_get(java_object) JAVA(TASK, "try Object get()");
java_object Future_get_within(java_object, long long, java_object unit)
    JAVA(TASK, "try Object get(long, java.util.concurrent.TimeUnit)");
java_object Thread_new(java_object) JAVA("java.lang.Thread", "new(Runnable)");
void Thread_setDaemon(java_object, int) JAVA("java.lang.Thread", "void setDaemon(boolean)");
void Thread_start(java_object) JAVA("java.lang.Thread", "void start()");
int is_timeout(java_object) JAVA("java.util.concurrent.TimeoutException", "instanceof");
int is_interruption(java_object) JAVA("java.lang.InterruptedException", "instanceof");

/* Reflection */

#define FIELD "java.lang.reflect.Field"
java_object Class_forName(const char *) JAVA("java.lang.Class", "try static Class forName(String)");
java_object Class_getDeclaredField(java_object, const char *)
    JAVA("java.lang.Class", "try " FIELD " getDeclaredField(String)");
int Field_trySetAccessible(java_object) JAVA(FIELD, "try boolean trySetAccessible()");
java_object Field_get(java_object, java_object owner) JAVA(FIELD, "try Object get(Object)");
void Field_setLong(java_object, java_object owner, long long) JAVA(FIELD, "void setLong(Object, long)");
long long Unsafe_objectFieldOffset(java_object, java_object)
    JAVA("sun.misc.Unsafe", "try long objectFieldOffset(" FIELD ")");
void Unsafe_putLong(java_object, java_object, long long, long long)
    JAVA("sun.misc.Unsafe", "void putLong(Object, long, long)");

/* java.io */

#define CHANNEL "java.nio.channels.FileChannel"
java_object FileDescriptor_in(void) JAVA("java.io.FileDescriptor", "static FileDescriptor in");
java_object FileDescriptor_out(void) JAVA("java.io.FileDescriptor", "static FileDescriptor out");
java_object FileDescriptor_err(void) JAVA("java.io.FileDescriptor", "static FileDescriptor err");
java_object FileInputStream_new(java_object) JAVA("java.io.FileInputStream", "new(java.io.FileDescriptor)");
java_object FileInputStream_open(const char *) JAVA("java.io.FileInputStream", "try new(String)");
java_object FileInputStream_getChannel(java_object) JAVA("java.io.FileInputStream", CHANNEL " getChannel()");
java_object FileOutputStream_new(java_object) JAVA("java.io.FileOutputStream", "new(java.io.FileDescriptor)");
java_object FileOutputStream_getChannel(java_object) JAVA("java.io.FileOutputStream", CHANNEL " getChannel()");
int InputStream_read(java_object, java_object, int, int) JAVA("java.io.InputStream", "try int read(byte[], int, int)");
java_object InputStream_readAllBytes(java_object) JAVA("java.io.InputStream", "try byte[] readAllBytes()");
int InputStream_available(java_object) JAVA("java.io.InputStream", "try int available()");
void OutputStream_write(java_object, java_object, int, int)
    JAVA("java.io.OutputStream", "try void write(byte[], int, int)");
void Closeable_close(java_object) JAVA("java.io.Closeable", "try interface void close()");

java_object File_new(java_object name) JAVA("java.io.File", "new(String)");
int File_exists(java_object) JAVA("java.io.File", "boolean exists()");
java_object File_getCanonicalPath(java_object) JAVA("java.io.File", "try String getCanonicalPath()");
int File_separatorChar(void) JAVA("java.io.File", "static char separatorChar");

/* Paths */

#define PATH "java.nio.file.Path"
#define LINK_OPTIONS "java.nio.file.LinkOption..."
java_object URI_create(const char *) JAVA("java.net.URI", "static URI create(String)");
java_object URI_getRawPath(java_object) JAVA("java.net.URI", "String getRawPath()");
java_object Paths_get(const char *, java_object more)
    JAVA("java.nio.file.Paths", "try static " PATH " get(String, String...)");
java_object Paths_from_uri(java_object) JAVA("java.nio.file.Paths", "try static " PATH " get(java.net.URI)");
java_object Path_resolve(java_object, java_object) JAVA(PATH, "interface Path resolve(Path)");
java_object Path_getFileName(java_object) JAVA(PATH, "interface Path getFileName()");
int Path_getNameCount(java_object) JAVA(PATH, "interface int getNameCount()");
java_object Path_subpath(java_object, int, int) JAVA(PATH, "interface Path subpath(int, int)");
java_object Path_toAbsolutePath(java_object) JAVA(PATH, "interface Path toAbsolutePath()");
java_object Path_toRealPath(java_object, java_object) JAVA(PATH, "try interface Path toRealPath(" LINK_OPTIONS ")");
java_object Path_toUri(java_object) JAVA(PATH, "interface java.net.URI toUri()");
java_object LinkOption_array(int length) JAVA("java.nio.file.LinkOption", "new[]");
java_object LinkOption_NOFOLLOW_LINKS(void) JAVA("java.nio.file.LinkOption", "static LinkOption NOFOLLOW_LINKS");

/* Files */

#define FILES(member) JAVA("java.nio.file.Files", "try static " member)
#define ATTRIBUTE "java.nio.file.attribute.FileAttribute"
#define TIME "java.nio.file.attribute.FileTime"
java_object Files_readAttributes(java_object, const char *names, java_object options)
    FILES("java.util.Map readAttributes(" PATH ", String, " LINK_OPTIONS ")");
void Files_setAttribute(java_object, const char *name, java_object value, java_object options)
    FILES(PATH " setAttribute(" PATH ", String, Object, " LINK_OPTIONS ")");
void Files_createDirectory(java_object, java_object attributes)
    FILES(PATH " createDirectory(" PATH ", " ATTRIBUTE "...)");
void Files_createSymbolicLink(java_object link, java_object target, java_object attributes)
    FILES(PATH " createSymbolicLink(" PATH ", " PATH ", " ATTRIBUTE "...)");
void Files_createLink(java_object link, java_object existing) FILES(PATH " createLink(" PATH ", " PATH ")");
java_object Files_readSymbolicLink(java_object) FILES(PATH " readSymbolicLink(" PATH ")");
void Files_delete(java_object) FILES("void delete(" PATH ")");
void Files_move(java_object from, java_object to, java_object options)
    FILES(PATH " move(" PATH ", " PATH ", java.nio.file.CopyOption...)");
java_object Files_newDirectoryStream(java_object) FILES("java.nio.file.DirectoryStream newDirectoryStream(" PATH ")");
int Files_isReadable(java_object) FILES("boolean isReadable(" PATH ")");
int Files_isWritable(java_object) FILES("boolean isWritable(" PATH ")");
int Files_isExecutable(java_object) FILES("boolean isExecutable(" PATH ")");

java_object CopyOption_array(int length) JAVA("java.nio.file.CopyOption", "new[]");
java_object CopyOption_ATOMIC_MOVE(void)
    JAVA("java.nio.file.StandardCopyOption", "static StandardCopyOption ATOMIC_MOVE");
java_object FileAttribute_array(int length) JAVA(ATTRIBUTE, "new[]");
java_object FileTime_from(long long, java_object unit)
    JAVA(TIME, "static FileTime from(long, java.util.concurrent.TimeUnit)");
long long FileTime_to(java_object, java_object unit) JAVA(TIME, "long to(java.util.concurrent.TimeUnit)");

#define PERMISSIONS "java.nio.file.attribute.PosixFilePermissions"
java_object Permissions_fromString(const char *) JAVA(PERMISSIONS, "static java.util.Set fromString(String)");
java_object Permissions_asFileAttribute(java_object)
    JAVA(PERMISSIONS, "static " ATTRIBUTE " asFileAttribute(java.util.Set)");

/* Channels */

#define OPEN_OPTION(name) \
    java_object OpenOption_##name(void) JAVA("java.nio.file.StandardOpenOption", "static StandardOpenOption " #name)
OPEN_OPTION(READ);
OPEN_OPTION(WRITE);
OPEN_OPTION(APPEND);
OPEN_OPTION(TRUNCATE_EXISTING);
OPEN_OPTION(CREATE);
OPEN_OPTION(CREATE_NEW);
OPEN_OPTION(SYNC);

#define BUFFER "java.nio.ByteBuffer"
#define LOCK "java.nio.channels.FileLock"
java_object ByteBuffer_wrap(java_object, int, int) JAVA(BUFFER, "try static ByteBuffer wrap(byte[], int, int)");
java_object Channels_newInputStream(java_object)
    JAVA("java.nio.channels.Channels",
         "static java.io.InputStream newInputStream(java.nio.channels.ReadableByteChannel)");
java_object FileChannel_open(java_object path, java_object options, java_object attributes)
    JAVA(CHANNEL, "try static FileChannel open(" PATH ", java.util.Set, " ATTRIBUTE "...)");
int FileChannel_read(java_object, java_object) JAVA(CHANNEL, "try int read(" BUFFER ")");
int FileChannel_read_at(java_object, java_object, long long) JAVA(CHANNEL, "try int read(" BUFFER ", long)");
int FileChannel_write(java_object, java_object) JAVA(CHANNEL, "try int write(" BUFFER ")");
int FileChannel_write_at(java_object, java_object, long long) JAVA(CHANNEL, "try int write(" BUFFER ", long)");
long long FileChannel_position(java_object) JAVA(CHANNEL, "try long position()");
void FileChannel_set_position(java_object, long long) JAVA(CHANNEL, "try FileChannel position(long)");
long long FileChannel_size(java_object) JAVA(CHANNEL, "try long size()");
void FileChannel_truncate(java_object, long long) JAVA(CHANNEL, "try FileChannel truncate(long)");
void FileChannel_force(java_object, int with_metadata) JAVA(CHANNEL, "try void force(boolean)");
java_object FileChannel_lock(java_object, long long, long long, int is_shared)
    JAVA(CHANNEL, "try " LOCK " lock(long, long, boolean)");
java_object FileChannel_tryLock(java_object, long long, long long, int is_shared)
    JAVA(CHANNEL, "try " LOCK " tryLock(long, long, boolean)");
void FileLock_release(java_object) JAVA(LOCK, "try void release()");

#endif
