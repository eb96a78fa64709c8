@echo off
setlocal
title turniej
if not exist "%~dp0program\python.exe" goto not_unzipped
set "TURNIEJ_LAUNCHER=%~dp0{start_file}"
set "TURNIEJ_PASSWORD_LAUNCHER={password_file}"
set "command={command}"
rem The app starts unless the first argument is another command, such as restore.
set "first=%~1-"
if "%command%"=="serve" if not "%first:~0,1%"=="-" set "command="
rem From a stick the first start is slow, and an empty window looks broken.
echo Uruchamianie... / Starting... >&2
"%~dp0program\python.exe" -m tournament %command% %*
set "code=%errorlevel%"
rem The window stays open while it has something to say.
if not "%code%"=="0" (pause) else if "%command%"=="resetpassword" pause
exit /b %code%

:not_unzipped
rem Explorer runs a file from inside a zip by copying out that file alone. No Polish letters here: they depend on the code page.
echo Najpierw rozpakuj plik ZIP: kliknij go prawym przyciskiem myszy i wybierz "Wyodrebnij wszystkie".
echo Potem uruchom ten plik z rozpakowanego folderu.
echo.
echo Unzip first: right-click the ZIP file and choose "Extract All".
echo Then run this file from the unzipped folder.
echo.
pause
exit /b 1
