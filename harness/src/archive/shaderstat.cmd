@echo off
rem Starts shaderstat on Windows. SHADERSTAT_OPTS adds options for the JVM.
setlocal
set "SHADERSTAT_JAVA=java"
if defined JAVA_HOME set "SHADERSTAT_JAVA=%JAVA_HOME%\bin\java"
"%SHADERSTAT_JAVA%" "@%~dp0jvm.options" %SHADERSTAT_OPTS% -jar "%~dp0lib\shaderstat.jar" %*
exit /b %ERRORLEVEL%
