<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="spring" tilewidth="18" tileheight="15" tilecount="3" columns="3">
 <image source="../../images/spring.png" width="54" height="15"/>
 <tile id="0" type="spring"/>
</tileset>
