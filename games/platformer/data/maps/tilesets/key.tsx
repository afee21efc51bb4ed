<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="key" tilewidth="14" tileheight="8" tilecount="1" columns="1">
 <image source="../../images/key.png" width="14" height="8"/>
 <tile id="0" type="key"/>
</tileset>
