@echo off
rem Double-click this file to start grnapp on Windows.
rem It gets uv, has it get Python, and hands over to launcher\start.py, as launcher\start.sh does.
setlocal EnableExtensions DisableDelayedExpansion
title grnapp
set "version=0.12.5"
rem Windows on ARM runs the x64 builds too: not every package has one for ARM.
set "build=x86_64-pc-windows-msvc"
set "checksum=4c4d49d8738847d9b71ba319e49a5688c93eac0fe6204b1df24e98528dddf39a"
set "tools=%LOCALAPPDATA%\grnapp-launcher\uv-%version%"
set "start=%~dp0launcher\start.py"
if not exist "%start%" goto still_zipped
if exist "%tools%\uv.exe" if exist "%tools%\python\Scripts\python.exe" goto hand_over

setlocal
rem Windows' own curl and tar, not those of Git or conda.
set "PATH=%SystemRoot%\System32"
set "releases=https://github.com/astral-sh"
if not defined GRNAPP_MIRROR goto get_uv
if "%GRNAPP_MIRROR:~-1%"=="/" set "GRNAPP_MIRROR=%GRNAPP_MIRROR:~0,-1%"
set "releases=%GRNAPP_MIRROR%/github.com/astral-sh"
if not defined UV_PYTHON_INSTALL_MIRROR set "UV_PYTHON_INSTALL_MIRROR=%releases%/python-build-standalone/releases/download"

:get_uv
if exist "%tools%\uv.exe" goto get_python
echo grnapp sets itself up once, in "%LOCALAPPDATA%\grnapp-launcher"
echo.
echo Downloading the installer uv from github.com (about 20 MB).
set "scratch=%tools%-%RANDOM%%TIME:~-2%"
if not exist "%tools%" mkdir "%tools%"
mkdir "%scratch%"
cd /d "%scratch%"
if errorlevel 1 goto not_downloaded
rem The checksum vouches for the file. An institute's proxy often fails the check for revocation.
curl --fail --location --progress-bar --connect-timeout 20 --speed-time 60 --ssl-no-revoke -o uv.zip "%releases%/uv/releases/download/%version%/uv-%build%.zip"
if not "%errorlevel%"=="0" goto not_downloaded
certutil -hashfile uv.zip SHA256 >checksum.txt
find "%checksum%" checksum.txt >nul
if not "%errorlevel%"=="0" goto not_expected
tar -xf uv.zip
if not "%errorlevel%"=="0" goto not_downloaded
if not exist "%tools%\uv.exe" move uv.exe "%tools%\uv.exe" >nul

:get_python
echo.
echo Downloading Python 3.12 from uv's makers, astral.sh (about 30 MB).
set "UV_MANAGED_PYTHON="
set "UV_NO_MANAGED_PYTHON="
set "UV_PYTHON_INSTALL_DIR=%tools%\pythons"
set "UV_PYTHON_PREFERENCE=only-managed"
set "UV_PYTHON_DOWNLOADS=automatic"
"%tools%\uv.exe" venv --no-config --no-project --no-cache --system-certs --allow-existing --python cpython-3.12-windows-x86_64-none "%tools%\python"
if not "%errorlevel%"=="0" goto not_downloaded
endlocal

:hand_over
rem A block is read at once, so a newer zip may replace this file while grnapp runs.
(
  "%tools%\python\Scripts\python.exe" -I "%start%" %*
  if not errorlevel 1 if errorlevel 0 exit /b 0
  echo.
  echo grnapp has stopped. The lines above say why.
  if "%~1"=="" pause
  exit /b 1
)

:still_zipped
echo This file needs the rest of grnapp's folder. Right-click the zip, choose "Extract All",
echo and double-click "Start on Windows" in the folder that this makes.
goto failed

:not_expected
echo What arrived is not the expected file. A proxy or a log-in page may be in the way.

:not_downloaded
echo.
echo The download did not succeed.
echo Check that this computer is online and that its disk has room, then start grnapp again.

:failed
echo.
if "%~1"=="" pause
exit /b 1
