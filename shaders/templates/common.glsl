// Whatever is here goes ahead of the image and of every buffer.
