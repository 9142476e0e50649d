lock: too-short
when-to-copy: before-change
