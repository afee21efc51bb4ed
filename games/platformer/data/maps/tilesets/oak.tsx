<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="oak" tilewidth="60" tileheight="76" tilecount="1" columns="1">
 <image source="../../images/oak.png" width="60" height="76"/>
</tileset>
