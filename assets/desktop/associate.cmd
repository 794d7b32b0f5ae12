@echo off
rem Makes .squall files open in the Squall.exe beside this file, for the current user.
reg add "HKCU\Software\Classes\.squall" /ve /d "Squall.Project" /f
reg add "HKCU\Software\Classes\Squall.Project" /ve /d "Squall project" /f
reg add "HKCU\Software\Classes\Squall.Project\DefaultIcon" /ve /d "%~dp0Squall.exe" /f
reg add "HKCU\Software\Classes\Squall.Project\shell\open\command" /ve /d "\"%~dp0Squall.exe\" \"%%1\"" /f
