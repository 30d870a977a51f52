"""`make container`: builds the image and has it do its job. Needs Linux, root, buildah and debootstrap."""
