@echo off
rem Opens the board in your browser. Closing this window ends it.
title Hanxin
"%~dp0hanxin.exe" play %*
if errorlevel 1 pause
