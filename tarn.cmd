@echo off
rem Starts Tarn from this checkout, first building whatever is missing or stale.
rem
rem   tarn [ARGUMENTS]               the IDE, or a command (see tarn --help)
rem   tarn --test [MAVEN ARGUMENTS]  all checks and tests
rem   tarn --benchmark [OPTIONS]     the benchmarks
rem
rem TARN_JAVA_HOME names the JDK to use, and TARN_OPTS adds JVM options.
rem
rem Paths and arguments stay out of parenthesised blocks, which a bracket in one would close.
setlocal EnableExtensions DisableDelayedExpansion
for %%F in ("%~dp0.") do set "root=%%~fF"
set "dist=%root%\installer\target\quick\dist"
set "jdk="

if not defined TARN_JAVA_HOME goto find_jdk
call :try_jdk "%TARN_JAVA_HOME%"
if defined jdk goto found_jdk
>&2 echo tarn: TARN_JAVA_HOME is "%TARN_JAVA_HOME%", which is not a JDK 25 or later.
>&2 echo   Set it to the folder that holds bin\javac.exe, or unset it to let Tarn look for one.
exit /b 1

:find_jdk
if defined JAVA_HOME call :try_jdk "%JAVA_HOME%"
for %%J in (java.exe) do for %%P in ("%%~$PATH:J") do if not "%%~P"=="" call :try_jdk "%%~dpP.."
for %%V in ("Eclipse Adoptium" Java Microsoft Zulu "Amazon Corretto" BellSoft) do for /d %%D in ("%ProgramFiles%\%%~V\*") do call :try_jdk "%%~D"
for /d %%D in ("%LOCALAPPDATA%\Programs\Eclipse Adoptium\*" "%USERPROFILE%\.jdks\*") do call :try_jdk "%%~D"
if defined jdk goto found_jdk
>&2 echo tarn: Tarn needs a JDK 25 or later and found none. Install one:
>&2 echo   winget install EclipseAdoptium.Temurin.25.JDK
>&2 echo   or https://adoptium.net/temurin/releases/?version=25
>&2 echo   If you have one in an unusual place, set TARN_JAVA_HOME to its folder.
exit /b 1

:found_jdk
set "setting=%root% %jdk% %jdk_version%"
if "%~1"=="--test" goto test

rem Only Rebuild can tell what is stale. Compiled, it starts sooner than from source.
set "built_with="
if exist "%dist%\stamp" set /p built_with=<"%dist%\stamp"
set rebuild="%root%\installer\src\main\java\dev\tarn\installer\Rebuild.java"
if "%built_with%"=="%setting%" set rebuild="@%dist%\java.args" dev.tarn.installer.Rebuild
"%jdk%\bin\java.exe" -XX:TieredStopAtLevel=1 %rebuild% "%root%" "%setting%" <nul >&2 || exit /b 1
if "%~1"=="--benchmark" goto benchmark

"%jdk%\bin\java.exe" "@%dist%\java.args" %TARN_OPTS% dev.tarn.app.Main %*
exit /b %errorlevel%

rem SHIFT leaves the whole argument line as it is, so the first word is cut off as text.
:test
set rest=%*
set "JAVA_HOME=%jdk%"
cd /d "%root%"
call "%root%\mvnw.cmd" %rest:*--test=% test
exit /b %errorlevel%

:benchmark
set rest=%*
set "JAVA_HOME=%jdk%"
cd /d "%root%"
call "%root%\mvnw.cmd" -B -q -Dquick -Pbenchmarks process-classes >&2
if errorlevel 1 exit /b 1
"%jdk%\bin\java.exe" "@%root%\benchmarks\harness\target\quick\dist\java.args" "-Dtarn.checkout=%root%" dev.tarn.benchmarks.Benchmarks %rest:*--benchmark=%
exit /b %errorlevel%

rem Sets jdk and jdk_version, unless they are set, if the folder given is a JDK 25 or later.
:try_jdk
if defined jdk exit /b 0
if not exist "%~1\bin\javac.exe" exit /b 0
if not exist "%~1\release" exit /b 0
set "jdk_version=0"
for /f "usebackq tokens=1,2 delims==" %%A in ("%~1\release") do if "%%A"=="JAVA_VERSION" set "jdk_version=%%~B"
for /f "delims=.-+" %%M in ("%jdk_version%") do if %%M GEQ 25 set "jdk=%~f1"
exit /b 0
