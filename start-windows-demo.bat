@echo off
rem Double-click to try turniej on an invented evening.
call "%~dp0start-windows.bat" demo %*
