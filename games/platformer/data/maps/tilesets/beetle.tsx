<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="beetle" tilewidth="16" tileheight="13" tilecount="2" columns="2">
 <image source="../../images/beetle.png" width="32" height="13"/>
 <tile id="0" type="beetle"/>
</tileset>
