@echo off
rem Double-click this to run Pushtable for the phones on this network, and to open it in the browser.
setlocal
title Pushtable
if not exist "%~dp0start.py" goto still_zipped

rem Each is tried, not just looked for: Windows has a python.exe of its own that only advertises the Store.
set "IS_NEW_ENOUGH=import sys; sys.exit(sys.version_info < (3, 11))"
set "PYTHON=py -3"
call %PYTHON% -c "%IS_NEW_ENOUGH%" >nul 2>nul
if %errorlevel% equ 0 goto run
set "PYTHON=python"
call %PYTHON% -c "%IS_NEW_ENOUGH%" >nul 2>nul
if %errorlevel% equ 0 goto run

echo Pushtable needs Python 3.11 or newer, and this computer does not have it.
echo Install it from https://www.python.org/downloads/ and then double-click Pushtable again.
goto failed

:still_zipped
echo The rest of Pushtable is missing. If this is inside a zip file, right-click the zip file,
echo choose "Extract All", and double-click Pushtable in the new folder.
goto failed

:run
call %PYTHON% "%~dp0start.py" up --host --open %*
if %errorlevel% equ 0 exit /b 0

:failed
echo.
pause
exit /b 1
