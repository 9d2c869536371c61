<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.lambent.Lambent</id>
  <name>Lambent</name>
  <summary>Write GLSL lighting and see it at once</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>
      Lambent is an editor for GLSL shaders with a live picture. Drag the lights or any number in the code, and click a
      pixel to see every value that went into it. Presets and lessons run from one flat color to shadows and PBR.
    </p>
  </description>
  <launchable type="desktop-id">lambent.desktop</launchable>
  <provides>
    <binary>lambent</binary>
    <mediatype>application/x-lambent</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
