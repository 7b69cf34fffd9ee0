@echo off
rem Starts Lamella with the Java of JAVA_HOME, or else of PATH, and with the options in JAVA_OPTS.
setlocal
set "LAMELLA_JAVA=java"
if defined JAVA_HOME set "LAMELLA_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if defined JAVA_HOME if not exist "%LAMELLA_JAVA%" (
    echo lamella: JAVA_HOME has no bin\java.exe. Point it at Java 17 or newer. 1>&2
    exit /b 2
)
"%LAMELLA_JAVA%" -Xlog:disable "-Xlog:all=warning,jfr+startup=error:stderr" -XX:+DisplayVMOutputToStderr ^
    -Dsun.misc.unsafe.memory.access=allow --enable-native-access=ALL-UNNAMED,org.jline.nativ,org.jline.terminal.jni ^
    %JAVA_OPTS% --module-path "%~dp0..\lib" --module dev.lamella.runtime %*
exit /b %ERRORLEVEL%
