<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="sign" tilewidth="16" tileheight="15" tilecount="1" columns="1">
 <image source="../../images/sign.png" width="16" height="15"/>
 <tile id="0" type="sign"/>
</tileset>
