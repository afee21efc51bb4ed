<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="slime" tilewidth="16" tileheight="12" tilecount="3" columns="3">
 <image source="../../images/slime.png" width="48" height="12"/>
 <tile id="0" type="slime"/>
</tileset>
