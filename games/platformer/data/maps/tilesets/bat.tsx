<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="bat" tilewidth="20" tileheight="13" tilecount="3" columns="3">
 <image source="../../images/bat.png" width="60" height="13"/>
 <tile id="0" type="bat"/>
</tileset>
