<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="berry" tilewidth="11" tileheight="11" tilecount="1" columns="1">
 <image source="../../images/berry.png" width="11" height="11"/>
 <tile id="0" type="berry"/>
</tileset>
