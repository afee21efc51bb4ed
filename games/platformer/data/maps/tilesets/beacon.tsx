<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="beacon" tilewidth="22" tileheight="41" tilecount="5" columns="5">
 <image source="../../images/beacon.png" width="110" height="41"/>
 <tile id="0" type="beacon"/>
</tileset>
