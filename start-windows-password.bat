@echo off
rem Double-click to set a new password in place of a forgotten one.
call "%~dp0start-windows.bat" resetpassword %*
rem After a failure, start-windows.bat has paused already.
if not errorlevel 1 pause
