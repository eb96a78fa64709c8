@echo off
rem Double-click to start turniej on this computer.
setlocal
title turniej
set "python="
for %%p in (python py) do %%p -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul && set "python=%%p"
rem Of two Pythons, the x64 one is better: only it has all our packages ready-made.
for %%p in (python py) do %%p -c "import sys; sys.exit(sys.version_info < (3, 11) or 'AMD64' not in sys.version)" >nul 2>nul && set "python=%%p"
if not defined python goto no_python
%python% "%~dp0scripts\launch.py" start %*
if %errorlevel% equ 0 exit /b 0
pause
exit /b 1

:no_python
echo Potrzebny jest Python 3.11 lub nowszy.
echo Python 3.11 or newer is needed: https://www.python.org/downloads/
pause
exit /b 1
