@echo off
rem Double-click to start turniej on this computer.
setlocal
title turniej
set "python="
for %%p in (python py) do %%p -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul && set "python=%%p"
if defined python (
    %python% "%~dp0scripts\launch.py" start %* || pause
) else (
    echo Potrzebny jest Python 3.11 lub nowszy.
    echo Python 3.11 or newer is needed: https://www.python.org/downloads/
    pause
)
