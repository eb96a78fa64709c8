@echo off
rem Double-click to start turniej and let in phones on the hall's network.
call "%~dp0start-windows.bat" --hall %*
