<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="coin" tilewidth="10" tileheight="10" tilecount="4" columns="4">
 <image source="../../images/coin.png" width="40" height="10"/>
 <tile id="0" type="coin"/>
</tileset>
