<?xml version="1.0" encoding="utf-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{%- for place in part %}
<url><loc>{{ place.url }}</loc>{% if place.updated %}<lastmod>{{ place.updated }}</lastmod>{% endif %}</url>
{%- endfor %}
</urlset>
