<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="bush" tilewidth="36" tileheight="16" tilecount="1" columns="1">
 <image source="../../images/bush.png" width="36" height="16"/>
</tileset>
