// A hobbyist's sketch: a banner, then labelled values with units, and a sensor that sometimes fails.
#include <Arduino.h>

void setup() {
  Serial.begin(115200);
  Serial.println(F("Weather station 2.1"));
  Serial.println(F("Sensors: 2"));
}

void loop() {
  static unsigned count;
  Serial.print(F("Temperature: "));
  Serial.print(20 + (count % 8) * 0.25);
  Serial.print(F("°C  Humidity: "));
  Serial.print(count % 5 == 4 ? NAN : 40.5 + count % 5);
  Serial.println(F("%"));
  count++;
  delay(50);
}
