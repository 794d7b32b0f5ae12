
# These make a .squall file open in Squall from the desktop.
SYSTEM_SHARE = $(DESTDIR)$(PREFIX)/share
USER_SHARE = $(DESTDIR)$(HOME)/.local/share
refresh = update-mime-database "$(1)/mime" 2>/dev/null; update-desktop-database "$(1)/applications" 2>/dev/null; true

install: install-files
	install -Dm644 squall-mime.xml "$(SYSTEM_SHARE)/mime/packages/squall.xml"
	$(call refresh,$(SYSTEM_SHARE))
uninstall: uninstall-files
	rm -f "$(SYSTEM_SHARE)/mime/packages/squall.xml"
	$(call refresh,$(SYSTEM_SHARE))
user-install: user-install-files
	install -Dm644 squall-mime.xml "$(USER_SHARE)/mime/packages/squall.xml"
	$(call refresh,$(USER_SHARE))
user-uninstall: user-uninstall-files
	rm -f "$(USER_SHARE)/mime/packages/squall.xml"
	$(call refresh,$(USER_SHARE))
