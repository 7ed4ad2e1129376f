insert into shops (name) values ('first');
