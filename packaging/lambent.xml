<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-lambent">
    <comment>Lambent scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="lambent"/>
    <glob pattern="*.lambent"/>
  </mime-type>
</mime-info>
