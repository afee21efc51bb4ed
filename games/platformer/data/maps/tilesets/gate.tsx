<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="gate" tilewidth="16" tileheight="48" tilecount="1" columns="1">
 <image source="../../images/gate.png" width="16" height="48"/>
 <tile id="0" type="gate"/>
</tileset>
