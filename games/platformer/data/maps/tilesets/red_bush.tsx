<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="red_bush" tilewidth="30" tileheight="14" tilecount="1" columns="1">
 <image source="../../images/red_bush.png" width="30" height="14"/>
</tileset>
