#!/bin/sh
# Usage: scripts/godot.sh FOLDER
#
# Makes FOLDER/godot run Godot 4. Debian's stable release has only Godot 3, so this unpacks the packages
# of its unstable one, with the libraries and Mesa that they need: about 750 MB. They come from the mirror
# that this machine's apt uses, checked against Debian's keys. Nothing outside FOLDER changes.
set -eu

packages="godot godot-template-release
	libgl1 libegl1 libgles2 libglx-mesa0 libegl-mesa0 libgl1-mesa-dri libvulkan1 mesa-vulkan-drivers"
keyring=/usr/share/keyrings/debian-archive-keyring.gpg

die() { echo "setup: $*" >&2; exit 1; }

[ $# = 1 ] || die "usage: scripts/godot.sh FOLDER"
# shellcheck disable=SC2016 # apt expands it
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)' 2>/dev/null |
	awk '$2 !~ /-/ && $1 ~ /debian\/?$/ { print $1; exit }')
[ -n "$mirror" ] && [ -f "$keyring" ] ||
	die "the tests need Godot 4.3 or later, which can be fetched only on Debian; install it, and put it on PATH as godot"

mkdir -p "$1"
folder=$(cd "$1" && pwd)
state=$folder/apt
rm -rf "$state" "$folder/root" "$folder/godot"
trap 'rm -rf "$state"' EXIT

# With a state of its own, apt takes nothing as installed, and so fetches every library.
mkdir -p "$state/lists/partial" "$state/archives/partial" "$state/empty"
touch "$state/status"
echo "deb [signed-by=$keyring] $mirror unstable main" >"$state/sources.list"
unstable() {
	apt-get -qq -o Dir::Cache="$state" -o Dir::State::Lists="$state/lists" -o Dir::State::status="$state/status" \
		-o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts="$state/empty" \
		-o Dir::Etc::PreferencesParts="$state/empty" -o APT::Sandbox::User="$(id -un)" "$@"
}
unstable update
# shellcheck disable=SC2086 # one word for each package
unstable install --download-only --no-install-recommends $packages
for archive in "$state"/archives/*.deb; do
	dpkg-deb --extract "$archive" "$folder/root"
done

# The editor runs a game by starting its own program again, which Linux takes to be the C library's loader.
# This library gives it the launcher's path instead.
${CC:-cc} -shared -fPIC -o "$folder/own-path.so" -x c - <<'END'
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

ssize_t readlink(const char *link, char *target, size_t room) {
	const char *launcher = getenv("GODOT_LAUNCHER");
	if (launcher == NULL || strcmp(link, "/proc/self/exe") != 0) {
		return readlinkat(AT_FDCWD, link, target, room);
	}
	size_t length = strnlen(launcher, room);
	memcpy(target, launcher, length);
	return length;
}
END

# The launcher comes last, so that an interrupted run is started again.
cat >"$state/launcher" <<'END'
#!/bin/sh
# Runs Godot on the C library and the Mesa that were unpacked with it.
GODOT_LAUNCHER=$(readlink -f "$0")
export GODOT_LAUNCHER
folder=$(dirname "$GODOT_LAUNCHER")
root=$folder/root
libraries=$root/usr/lib/$(uname -m)-linux-gnu
export LIBGL_DRIVERS_PATH="$libraries/dri"
export VK_DRIVER_FILES="$root/usr/share/vulkan/icd.d/lvp_icd.json"
exec "$libraries"/ld-linux-*.so.* --library-path "$libraries:$libraries/pulseaudio" --preload "$folder/own-path.so" \
	"$root/usr/bin/godot" "$@"
END
chmod +x "$state/launcher"
mv "$state/launcher" "$folder/godot"
