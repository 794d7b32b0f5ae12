<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-squall">
    <comment>Squall project</comment>
    <glob pattern="*.squall"/>
  </mime-type>
</mime-info>
