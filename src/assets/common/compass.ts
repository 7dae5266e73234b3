/** The order of an animation's directions, which is clockwise on the screen. */
export const COMPASS = ['South', 'South-west', 'West', 'North-west', 'North', 'North-east', 'East', 'South-east'];

/** The name of one of `count` evenly spread directions: "West", or "West + 23°" for one a little further clockwise. */
export function directionName(index: number, count: number): string {
  if (count === 1) return '';
  const degrees = (index * 360) / count;
  return COMPASS[Math.floor(degrees / 45)] + (degrees % 45 ? ` + ${Math.round(degrees % 45)}°` : '');
}
