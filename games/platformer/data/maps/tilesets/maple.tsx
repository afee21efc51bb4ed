<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="maple" tilewidth="48" tileheight="60" tilecount="1" columns="1">
 <image source="../../images/maple.png" width="48" height="60"/>
</tileset>
