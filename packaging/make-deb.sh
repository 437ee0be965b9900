#!/bin/sh
# Makes a Debian package of what `make install` has put into a folder.
# usage: make-deb.sh FOLDER VERSION OUTPUT_FOLDER
set -e
root=$1 version=$2 output=$3
here=$PWD
maintainer=$(sed -n 's/^Maintainer: //p' packaging/control.in)
architecture=$(dpkg --print-architecture)
umask 022
cd "$root"

strip --remove-section=.comment usr/bin/*
strip --remove-section=.comment --strip-unneeded usr/lib/*/libicplab.so."$version"
strip --remove-section=.comment --strip-debug --enable-deterministic-archives usr/lib/*/libicplab.a
gzip -9n usr/share/man/man1/experiment.1
rm usr/share/man/man1/experiment-viewer.1
[ ! -e usr/bin/experiment-viewer ] || ln -s experiment.1.gz usr/share/man/man1/experiment-viewer.1.gz
cp "$here/LICENSE" usr/share/doc/icplab/copyright
printf 'icplab (%s) unstable; urgency=medium\n\n  * Release %s.\n\n -- %s  %s\n' "$version" \
    "$version" "$maintainer" "$(date -R -r "$here/CHANGELOG.md")" |
    gzip -9n > usr/share/doc/icplab/changelog.gz
gzip -9n < "$here/CHANGELOG.md" > usr/share/doc/icplab/NEWS.gz
install -D -m 644 "$here/packaging/lintian-overrides" usr/share/lintian/overrides/icplab

# dpkg-shlibdeps names the packages of the libraries that are linked. It wants a debian/control.
mkdir DEBIAN debian
touch debian/control
depends=$(dpkg-shlibdeps -O "$PWD"/usr/bin/* "$PWD"/usr/lib/*/libicplab.so."$version")
rm -r debian
sed -e "s/@VERSION@/$version/; s/@ARCHITECTURE@/$architecture/; s/@DEPENDS@/${depends#*=}/" \
    -e "s/@SIZE@/$(du -sk usr | cut -f 1)/" "$here/packaging/control.in" > DEBIAN/control
echo "libicplab ${version%.*} icplab (>= $version)" > DEBIAN/shlibs
echo 'activate-noawait ldconfig' > DEBIAN/triggers
find usr -type f | LC_ALL=C sort | xargs -d '\n' md5sum > DEBIAN/md5sums
chmod -R a+rX,go-w .

cd "$here"
dpkg-deb --root-owner-group --build "$root" "$output/icplab_${version}_$architecture.deb"
