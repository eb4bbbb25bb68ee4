<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="cave" tilewidth="16" tileheight="16" tilecount="5" columns="5">
 <image source="cave.png" width="80" height="16"/>
 <tile id="0" type="floor"/>
 <tile id="2" type="Wall"/>
 <tile id="3">
  <properties>
   <property name="kind" value="door"/>
  </properties>
 </tile>
 <tile id="4" type="key"/>
</tileset>
