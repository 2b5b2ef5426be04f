"""Distances on the globe."""

from math import asin, cos, dist, radians, sin

_EARTH_KM = 6371.0

# Kilometres from the Earth's centre. `math.dist` of two is their distance, short by 0.1% at 1,000 km.
Point = tuple[float, float, float]


def point_at(latitude: float, longitude: float) -> Point:
    north, east = radians(latitude), radians(longitude)
    ring = _EARTH_KM * cos(north)
    return ring * cos(east), ring * sin(east), _EARTH_KM * sin(north)


def distance_km(latitude: float, longitude: float, other_latitude: float, other_longitude: float) -> float:
    chord = dist(point_at(latitude, longitude), point_at(other_latitude, other_longitude))
    return 2 * _EARTH_KM * asin(min(1.0, chord / (2 * _EARTH_KM)))
